# Translated by a language model. ../en/hints.ftl is the original.

hint = «{ $block }»: { $advice }
hint-in-script = «{ $block }», en «{ $script }»: { $advice }
hint-in-source = «{ $block }», { $line }: { $advice }

hint-sensing-without-loop = esto mira una sola vez, justo al empezar. Ponlo dentro de «por siempre» para que siga mirando
hint-message-never-sent = nada envía «{ $name }», así que esto nunca empieza. Añade un «enviar» o elige otro mensaje
hint-message-never-received = nada espera «{ $name }», así que no pasa nada. Añade un «al recibir» o elige otro mensaje
hint-clone-never-made = este objeto nunca tiene un clon, así que esto nunca empieza. Añade «crear clon de»
hint-answer-without-ask = no se hace ninguna pregunta, así que la respuesta siempre está vacía. Pon antes «preguntar y esperar»
hint-compares-constants = los dos lados están escritos a mano, así que siempre sale lo mismo. Arrastra una variable a uno de los lados
hint-name-as-text = aquí «{ $name }» es solo una palabra. Arrastra el bloque redondo de la variable con ese nombre
hint-speech-cut-off = el siguiente bloque quita el bocadillo antes de que nadie pueda leerlo. Usa el bloque con «durante 2 segundos»
hint-empty-condition = el hueco con puntas está vacío, y eso nunca cuenta como verdadero. Arrastra ahí un bloque con puntas
hint-empty-body = aquí dentro no hay nada, así que no hace nada. Arrastra bloques a su interior
hint-hidden-for-good = nada vuelve a mostrar este objeto, ni siquiera la bandera verde. Añade «mostrar» donde deba volver
hint-never-reset = «{ $name }» conserva el valor de la última partida. Dale un valor al hacer clic en la bandera verde
hint-no-hat = nada pone en marcha estos bloques. Pon encima un bloque como «al hacer clic en la bandera verde»
hint-loop-ends-at-once = esto detiene el bucle en su primera vuelta. Ponlo dentro de un «si» o debajo del bucle
hint-forever-in-loop = esto nunca termina, así que el bucle de fuera no da otra vuelta. Quita uno de los dos
hint-endless-recursion = este bloque siempre se llama a sí mismo, así que nunca termina. Pon la llamada dentro de un «si»
hint-input-outside-block = «{ $name }» solo tiene valor debajo de su «definir». Usa aquí una variable
hint-backdrop-never-shown = nada cambia a «{ $name }», así que esto nunca empieza. Añade «cambiar fondo a»
hint-forever-in-if = esto nunca termina, así que el «si» que lo rodea no se vuelve a comprobar. Quita este «por siempre»
hint-sensing-interrupted = mientras se desliza, el bucle no nota ningún contacto. Pon el «si» en su propio «por siempre»
hint-key-sets-position = cada pulsación lleva al mismo sitio. Para dar un paso, usa «sumar a» en vez de «dar el valor»
hint-never-seen = el siguiente bloque lo deshace antes de que nadie lo vea. Pon un «esperar» entre ellos
hint-wrong-kind-of-block = el bloque con puntas de aquí solo da «verdadero» o «falso». Ponlo directamente en el «si» o usa un bloque redondo
hint-input-named-twice = dos entradas tienen el mismo nombre, así que solo se puede usar una. Cambia el nombre de la otra
hint-block-defined-twice = otro «definir» tiene el mismo nombre, así que solo se ejecuta uno. Cambia el nombre de uno
hint-call-never-returns = este bloque acaba en «por siempre», así que los de debajo nunca se ejecutan. Ponlos encima
hint-delete-without-clone = la bandera verde no inicia ningún clon, así que esto no hace nada. Usa «esconder» o «al comenzar como clon»
hint-pen-never-down = este objeto nunca baja el lápiz, así que no dibuja nada. Añade «bajar lápiz»
hint-pen-never-erased = el último dibujo se queda en el escenario. Pon «borrar todo» al principio
hint-choice-missing = lo que nombra no está en el proyecto. Elige otra cosa en su menú
hint-value-skipped = al probarlo, el valor saltó este número sin ser nunca igual. Usa «<» o «>» en vez de «=»
hint-clones-multiply = al probarlo, los clones crearon clones hasta que Scratch no permitió más. Deja que solo los cree el objeto, o elimina algunos
