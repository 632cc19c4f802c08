# Translated by a language model. ../en/draft.ftl is the original.

draft-header = Un borrador a partir de una solución modelo. Léelo y quita lo que la tarea no pide.
draft-count = Comprobaciones: { $count }
draft-uncovered = Bloques del modelo que ninguna comprobación cubre: { $count }
draft-or = { $one } o { $other }
draft-stage = el escenario
draft-mouse = el ratón

draft-happens-start = Tras la bandera verde, { $effect }
draft-happens-start-hint = Empieza un programa con «al hacer clic en la bandera verde». { $effect }
draft-happens-when = Cuando { $cue }, { $effect }
draft-happens-when-hint = { $cue } { $effect }
draft-persists-start = Una y otra vez, { $effect }
draft-persists-start-hint = No debe parar al cabo de un rato. Pon sus bloques en un bucle como «por siempre».
draft-persists-when = Cada vez que { $cue }, { $effect }
draft-persists-when-hint = También debe funcionar una segunda vez. Pon el «si» dentro de «por siempre» y no detengas ese bucle.
draft-only-start = { $effect }, y nunca se aleja
draft-only-start-hint = A veces va en la dirección equivocada. Haz que apunte antes de cada paso.
draft-only-when = { $effect } solo cuando { $cue }
draft-only-when-hint = También pasa en otros momentos. ¿Están sus bloques dentro del «si» o bajo el bloque de inicio correcto?
draft-unless = { $words }, salvo cuando { $cue }
draft-unless-hint = { $words } Va debajo de «si no».

cue-key = se presiona la tecla «{ $key ->
     [space] espacio
     [up-arrow] flecha arriba
     [down-arrow] flecha abajo
     [left-arrow] flecha izquierda
     [right-arrow] flecha derecha
    *[other] { $name }
  }»
cue-key-hint = Usa «al presionar tecla», o pregunta «¿tecla presionada?» dentro de «por siempre».
cue-click = se hace clic en { $name }
cue-click-hint = Dale a { $name } un programa con «al hacer clic en este objeto».
cue-stage = se hace clic en el escenario
cue-stage-hint = Dale al escenario un programa con «al hacer clic en el escenario».
cue-mouse-down = el ratón está presionado
cue-mouse-down-hint = Pregunta «¿ratón presionado?» en un bucle.
cue-hover = el ratón está sobre { $name }
cue-hover-hint = Pregunta «¿tocando puntero del ratón?» en un bucle.
cue-touch = { $name } toca a { $other }
cue-touch-hint = Pregunta «¿tocando { $other }?» en un bucle.
cue-edge = { $name } toca el borde
cue-edge-hint = Comprueba el borde en un bucle.
cue-colour = { $name } toca el color { $other }
cue-colour-hint = Pregunta «¿tocando el color?» y toma el color del escenario.
cue-answer = la respuesta es «{ $name }»
cue-answer-hint = Tras «preguntar y esperar», el bloque «respuesta» guarda lo que se escribió.
cue-reaches = { $name } llega a { $other }
cue-reaches-hint = Compara { $name } en un bucle o con «esperar hasta que».

effect-position = { $sprite } se mueve
effect-position-hint = Los bloques azules de Movimiento mueven un objeto.
effect-x = { $sprite } va a la { $trend ->
     [up] derecha
    *[down] izquierda
  }
effect-x-hint = Una x mayor está más a la derecha.
effect-y = { $sprite } { $trend ->
     [up] sube
    *[down] baja
  }
effect-y-hint = Una y mayor está más arriba.
effect-direction = { $sprite } { $trend ->
     [up] gira a la derecha
     [down] gira a la izquierda
    *[any] gira
  }
effect-direction-hint = Prueba «girar … grados».
effect-size = { $sprite } { $trend ->
     [up] crece
     [down] encoge
    *[any] cambia de tamaño
  }
effect-size-hint = Prueba «cambiar tamaño por».
effect-visible = { $sprite } { $trend ->
     [up] aparece
    *[down] desaparece
  }
effect-visible-hint = Prueba «{ $trend ->
     [up] mostrar
    *[down] esconder
  }».
effect-costume = { $sprite } cambia de disfraz
effect-costume-hint = Prueba «siguiente disfraz» y deja tiempo para ver cada uno.
effect-clones = se { $trend ->
     [up] crea
    *[down] elimina
  } un clon de { $sprite }
effect-clones-hint = Prueba «{ $trend ->
     [up] crear clon de
    *[down] eliminar este clon
  }».
effect-look = { $sprite } cambia su efecto { $name ->
     [color] color
     [fisheye] ojo de pez
     [whirl] remolino
     [pixelate] pixelar
     [mosaic] mosaico
     [brightness] brillo
    *[ghost] desvanecer
  }
effect-look-hint = Prueba «sumar al efecto».
effect-variable = { $name } { $trend ->
     [up] sube
     [down] baja
    *[any] cambia
  }
effect-variable-hint = Prueba «sumar a { $name }».
effect-approaches = { $sprite } va hacia { $name }
effect-approaches-hint = Prueba «apuntar hacia» y luego «mover».
effect-faces = { $sprite } apunta hacia { $name }
effect-faces-hint = Prueba «apuntar hacia».
effect-wears = { $sprite } lleva el disfraz { $name }
effect-wears-hint = Prueba «cambiar disfraz a».
effect-backdrop = el fondo es { $name }
effect-backdrop-hint = Prueba «cambiar fondo a».
effect-speaks = { $sprite } habla
effect-speaks-hint = Prueba «decir … durante 2 segundos».
effect-echoes = { $sprite } la repite
effect-echoes-hint = Ponlo en «decir», quizá con «unir».
effect-asks = se hace una pregunta
effect-asks-hint = Prueba «preguntar y esperar».
effect-plays = { $sprite } toca el sonido { $name }
effect-plays-hint = Prueba «iniciar sonido».
effect-draws = { $sprite } dibuja
effect-draws-hint = Usa los bloques de Lápiz y mueve el objeto.
effect-stops = todo se detiene
effect-stops-hint = Prueba «detener todos».
effect-zeroes = { $name } empieza en 0
effect-zeroes-hint = Prueba «dar a { $name } el valor».
effect-resets = { $name } empieza de nuevo
effect-resets-hint = { effect-zeroes-hint }
