# Translated by a language model. ../en/hints.ftl is the original.

hint = „{ $block }“: { $advice }
hint-in-script = „{ $block }“, in „{ $script }“: { $advice }
hint-in-source = „{ $block }“, { $line }: { $advice }

hint-sensing-without-loop = das schaut nur einmal nach, ganz am Anfang. Setze es in „wiederhole fortlaufend“, damit es immer wieder nachschaut
hint-message-never-sent = nichts sendet „{ $name }“, also startet das nie. Füge „sende an alle“ hinzu, oder wähle eine andere Nachricht
hint-message-never-received = nichts wartet auf „{ $name }“, also passiert nichts. Füge „Wenn ich empfange“ hinzu, oder wähle eine andere Nachricht
hint-clone-never-made = diese Figur bekommt nie einen Klon, also startet das nie. Füge „erzeuge Klon von“ hinzu
hint-answer-without-ask = es wird nichts gefragt, also ist die Antwort immer leer. Setze „frage und warte“ davor
hint-compares-constants = beide Seiten sind eingetippt, also kommt immer dasselbe heraus. Ziehe eine Variable in eine Seite
hint-name-as-text = „{ $name }“ ist hier nur ein Wort. Ziehe den runden Variablenblock mit diesem Namen hinein
hint-speech-cut-off = der nächste Block nimmt die Sprechblase weg, bevor jemand sie lesen kann. Nimm den Block mit „für 2 Sekunden“
hint-empty-condition = die spitze Lücke ist leer, und das gilt nie als wahr. Ziehe einen spitzen Block hinein
hint-empty-body = hier ist nichts drin, also tut es nichts. Ziehe Blöcke in die Klammer
hint-hidden-for-good = nichts zeigt diese Figur wieder, auch nicht die grüne Flagge. Füge „zeige dich“ ein, wo sie zurückkommen soll
hint-never-reset = „{ $name }“ behält den Wert aus dem letzten Spiel. Setze die Variable, wenn die grüne Flagge angeklickt wird
hint-no-hat = nichts startet diese Blöcke. Setze einen Block wie „Wenn grüne Flagge angeklickt wird“ darüber
hint-loop-ends-at-once = das stoppt die Schleife schon in der ersten Runde. Setze es in ein „falls“ oder unter die Schleife
hint-forever-in-loop = das endet nie, also läuft die Schleife darum nie ein zweites Mal. Nimm eine der beiden weg
hint-endless-recursion = dieser Block ruft sich immer selbst auf, also endet er nie. Setze den Aufruf in ein „falls“
hint-input-outside-block = „{ $name }“ hat nur unter dem eigenen „Definiere“ einen Wert. Nimm hier eine Variable
hint-backdrop-never-shown = nichts wechselt zu „{ $name }“, also startet das nie. Füge „wechsle zu Bühnenbild“ hinzu
hint-forever-in-if = das endet nie, also wird das „falls“ darum nie wieder geprüft. Nimm dieses „wiederhole fortlaufend“ weg
hint-sensing-interrupted = während des Gleitens bemerkt die Schleife keine Berührung. Setze das „falls“ in ein eigenes „wiederhole fortlaufend“
hint-key-sets-position = jeder Druck führt an dieselbe Stelle. Nimm für einen Schritt „ändere“ statt „setze“
hint-never-seen = der nächste Block macht das rückgängig, bevor es jemand sieht. Setze ein „warte“ dazwischen
hint-wrong-kind-of-block = der spitze Block hier liefert nur „wahr“ oder „falsch“. Setze ihn direkt ins „falls“, oder nimm einen runden Block
hint-input-named-twice = zwei Eingaben heißen gleich, also lässt sich nur eine benutzen. Benenne die andere um
hint-block-defined-twice = ein anderes „Definiere“ heißt genauso, also läuft nur eines davon. Benenne eines um
hint-call-never-returns = dieser Block endet mit „wiederhole fortlaufend“, also laufen die Blöcke darunter nie. Setze sie darüber
hint-delete-without-clone = die grüne Flagge startet keinen Klon, also tut das nichts. Nimm „verstecke dich“ oder „Wenn ich als Klon entstehe“
hint-pen-never-down = diese Figur schaltet ihren Stift nie ein, also zeichnet sie nichts. Füge „schalte Stift ein“ hinzu
hint-pen-never-erased = die letzte Zeichnung bleibt auf der Bühne. Setze „lösche alles“ an den Anfang
hint-choice-missing = was hier steht, gibt es im Projekt nicht. Wähle etwas anderes aus dem Menü
hint-value-skipped = beim Ausprobieren sprang der Wert über diese Zahl, ohne sie genau zu treffen. Nimm „<“ oder „>“ statt „=“
hint-clones-multiply = beim Ausprobieren erzeugten Klone so lange Klone, bis Scratch keine mehr zuließ. Lass nur die Figur welche erzeugen, oder lösche einige
