# Translated by a language model. ../en/draft.ftl is the original.

draft-header = Ein Entwurf aus einer Musterlösung. Lesen Sie ihn, und streichen Sie, was die Aufgabe nicht verlangt.
draft-count = Prüfungen: { $count }
draft-uncovered = Blöcke der Musterlösung, die keine Prüfung abdeckt: { $count }
draft-or = { $one } oder { $other }
draft-stage = die Bühne
draft-mouse = Mauszeiger

draft-happens-start = Nach der grünen Flagge: { $effect }
draft-happens-start-hint = Beginne ein Skript mit „Wenn grüne Flagge angeklickt wird“. { $effect }
draft-happens-when = Wenn { $cue }: { $effect }
draft-happens-when-hint = { $cue } { $effect }
draft-persists-start = Immer wieder: { $effect }
draft-persists-start-hint = Es darf nicht nach einer Weile aufhören. Setze die Blöcke in eine Schleife wie „wiederhole fortlaufend“.
draft-persists-when = Jedes Mal, wenn { $cue }: { $effect }
draft-persists-when-hint = Es muss auch ein zweites Mal klappen. Setze das „falls“ in „wiederhole fortlaufend“, und stoppe diese Schleife nicht.
draft-only-start = { $effect }, und nie davon weg
draft-only-start-hint = Manchmal geht es in die falsche Richtung. Drehe die Figur vor jedem Schritt zum Ziel.
draft-only-when = { $effect } – nur wenn { $cue }
draft-only-when-hint = Es passiert auch sonst. Sind die Blöcke im „falls“ oder unter dem richtigen Startblock?
draft-unless = { $words }, außer wenn { $cue }
draft-unless-hint = { $words } Es gehört unter „sonst“.

cue-key = die Taste „{ $key ->
     [space] Leertaste
     [up-arrow] Pfeil nach oben
     [down-arrow] Pfeil nach unten
     [left-arrow] Pfeil nach links
     [right-arrow] Pfeil nach rechts
    *[other] { $name }
  }“ gedrückt wird
cue-key-hint = Nimm „Wenn Taste gedrückt wird“, oder frage „Taste gedrückt?“ in „wiederhole fortlaufend“ ab.
cue-click = { $name } angeklickt wird
cue-click-hint = Gib { $name } ein Skript mit „Wenn diese Figur angeklickt wird“.
cue-stage = die Bühne angeklickt wird
cue-stage-hint = Gib der Bühne ein Skript mit „Wenn die Bühne angeklickt wird“.
cue-mouse-down = die Maustaste gedrückt ist
cue-mouse-down-hint = Frage „Maustaste gedrückt?“ in einer Schleife ab.
cue-hover = der Mauszeiger auf { $name } ist
cue-hover-hint = Frage „wird Mauszeiger berührt?“ in einer Schleife ab.
cue-touch = sich { $name } und { $other } berühren
cue-touch-hint = Frage „wird { $other } berührt?“ in einer Schleife ab.
cue-edge = { $name } den Rand berührt
cue-edge-hint = Achte in einer Schleife auf den Rand.
cue-colour = { $name } die Farbe { $other } berührt
cue-colour-hint = Frage „wird Farbe berührt?“ ab, und nimm die Farbe von der Bühne auf.
cue-answer = die Antwort „{ $name }“ ist
cue-answer-hint = Nach „frage und warte“ steht im Block „Antwort“, was eingetippt wurde.
cue-reaches = { $name } den Wert { $other } erreicht
cue-reaches-hint = Vergleiche { $name } in einer Schleife oder mit „warte bis“.

effect-position = { $sprite } bewegt sich
effect-position-hint = Die blauen Bewegungsblöcke bewegen eine Figur.
effect-x = { $sprite } geht nach { $trend ->
     [up] rechts
    *[down] links
  }
effect-x-hint = Ein größeres x ist weiter rechts.
effect-y = { $sprite } geht nach { $trend ->
     [up] oben
    *[down] unten
  }
effect-y-hint = Ein größeres y ist weiter oben.
effect-direction = { $sprite } dreht { $trend ->
     [up] sich nach rechts
     [down] sich nach links
    *[any] sich
  }
effect-direction-hint = Probiere „drehe dich um … Grad“.
effect-size = { $sprite } { $trend ->
     [up] wird größer
     [down] wird kleiner
    *[any] ändert die Größe
  }
effect-size-hint = Probiere „ändere Größe um“.
effect-visible = { $sprite } { $trend ->
     [up] erscheint
    *[down] verschwindet
  }
effect-visible-hint = Probiere „{ $trend ->
     [up] zeige dich
    *[down] verstecke dich
  }“.
effect-costume = { $sprite } wechselt das Kostüm
effect-costume-hint = Probiere „wechsle zum nächsten Kostüm“, und lass Zeit, jedes zu sehen.
effect-clones = ein Klon von { $sprite } wird { $trend ->
     [up] erzeugt
    *[down] gelöscht
  }
effect-clones-hint = Probiere „{ $trend ->
     [up] erzeuge Klon von
    *[down] lösche diesen Klon
  }“.
effect-look = { $sprite } ändert den Effekt { $name ->
     [color] Farbe
     [fisheye] Fischauge
     [whirl] Wirbel
     [pixelate] Pixel
     [mosaic] Mosaik
     [brightness] Helligkeit
    *[ghost] Durchsichtigkeit
  }
effect-look-hint = Probiere „ändere Effekt … um“.
effect-variable = { $name } { $trend ->
     [up] steigt
     [down] sinkt
    *[any] ändert sich
  }
effect-variable-hint = Probiere „ändere { $name } um“.
effect-approaches = { $sprite } geht in Richtung { $name }
effect-approaches-hint = Probiere „drehe dich zu“ und dann „gehe“.
effect-faces = { $sprite } zeigt in Richtung { $name }
effect-faces-hint = Probiere „drehe dich zu“.
effect-wears = { $sprite } trägt das Kostüm { $name }
effect-wears-hint = Probiere „wechsle zu Kostüm“.
effect-backdrop = das Bühnenbild ist { $name }
effect-backdrop-hint = Probiere „wechsle zu Bühnenbild“.
effect-speaks = { $sprite } sagt etwas
effect-speaks-hint = Probiere „sage … für 2 Sekunden“.
effect-echoes = { $sprite } wiederholt sie
effect-echoes-hint = Setze ihn in „sage“, vielleicht mit „verbinde“.
effect-asks = eine Frage wird gestellt
effect-asks-hint = Probiere „frage und warte“.
effect-plays = { $sprite } spielt den Klang { $name }
effect-plays-hint = Probiere „spiele Klang“.
effect-draws = { $sprite } zeichnet
effect-draws-hint = Nimm die Malstift-Blöcke, und bewege die Figur.
effect-stops = alles stoppt
effect-stops-hint = Probiere „stoppe alles“.
effect-zeroes = { $name } beginnt bei 0
effect-zeroes-hint = Probiere „setze { $name } auf“.
effect-resets = { $name } beginnt von vorn
effect-resets-hint = { effect-zeroes-hint }
