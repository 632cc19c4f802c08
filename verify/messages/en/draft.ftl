# Drafted checks.

draft-header = A draft from a model solution. Read it, and take out what your task does not ask for.
draft-count = Checks: { $count }
draft-uncovered = Blocks of the model that no check covers: { $count }
draft-or = { $one } or { $other }
draft-stage = the stage
draft-mouse = the mouse

# The name of a check, and its hint.

draft-happens-start = After the green flag, { $effect }
draft-happens-start-hint = Start a script with "when green flag clicked". { $effect }
draft-happens-when = When { $cue }, { $effect }
draft-happens-when-hint = { $cue } { $effect }
draft-persists-start = Again and again, { $effect }
draft-persists-start-hint = It must not stop after a while. Put its blocks inside a loop such as "forever".
draft-persists-when = Each time { $cue }, { $effect }
draft-persists-when-hint = It must work a second time too. Put the "if" inside "forever", and let nothing stop that loop.
draft-only-start = { $effect }, and never away
draft-only-start-hint = It goes the wrong way at times. Let it aim before each step.
draft-only-when = { $effect } only when { $cue }
draft-only-when-hint = It also happens at other times. Are its blocks inside the "if", or below the right starting block?
draft-unless = { $words }, except when { $cue }
draft-unless-hint = { $words } It belongs below "else".

# What a project reacts to.

cue-key = the { $name } key is pressed
cue-key-hint = Use "when key pressed", or ask "key pressed?" inside "forever".
cue-click = { $name } is clicked
cue-click-hint = Give { $name } a script with "when this sprite clicked".
cue-stage = the stage is clicked
cue-stage-hint = Give the stage a script with "when stage clicked".
cue-mouse-down = the mouse button is down
cue-mouse-down-hint = Keep asking "mouse down?", in a loop.
cue-hover = the mouse is on { $name }
cue-hover-hint = Keep asking "touching mouse-pointer?", in a loop.
cue-touch = { $name } touches { $other }
cue-touch-hint = Keep asking "touching { $other }?", in a loop.
cue-edge = { $name } touches the edge
cue-edge-hint = Keep looking for the edge, in a loop.
cue-colour = { $name } touches the colour { $other }
cue-colour-hint = Ask "touching color?", and pick the colour from the stage.
cue-answer = the answer is "{ $name }"
cue-answer-hint = After "ask and wait", the block "answer" holds what was typed.
cue-reaches = { $name } comes to { $other }
cue-reaches-hint = Keep comparing { $name }, in a loop or with "wait until".

# What it does.

effect-position = { $sprite } moves
effect-position-hint = The blue Motion blocks move a sprite.
effect-x = { $sprite } moves { $trend ->
     [up] right
    *[down] left
  }
effect-x-hint = A greater x is further right.
effect-y = { $sprite } moves { $trend ->
     [up] up
    *[down] down
  }
effect-y-hint = A greater y is further up.
effect-direction = { $sprite } { $trend ->
     [up] turns right
     [down] turns left
    *[any] turns
  }
effect-direction-hint = Try "turn … degrees".
effect-size = { $sprite } { $trend ->
     [up] grows
     [down] shrinks
    *[any] changes size
  }
effect-size-hint = Try "change size by".
effect-visible = { $sprite } { $trend ->
     [up] appears
    *[down] disappears
  }
effect-visible-hint = Try "{ $trend ->
     [up] show
    *[down] hide
  }".
effect-costume = { $sprite } changes costume
effect-costume-hint = Try "next costume", and leave time to see each one.
effect-clones = a clone of { $sprite } { $trend ->
     [up] is made
    *[down] is deleted
  }
effect-clones-hint = Try "{ $trend ->
     [up] create clone of
    *[down] delete this clone
  }".
effect-look = { $sprite } changes its { $name } effect
effect-look-hint = Try "change … effect by".
effect-variable = { $name } { $trend ->
     [up] goes up
     [down] goes down
    *[any] changes
  }
effect-variable-hint = Try "change { $name } by".
effect-approaches = { $sprite } moves towards { $name }
effect-approaches-hint = Try "point towards", and then "move".
effect-faces = { $sprite } points towards { $name }
effect-faces-hint = Try "point towards".
effect-wears = { $sprite } wears the costume { $name }
effect-wears-hint = Try "switch costume to".
effect-backdrop = the backdrop is { $name }
effect-backdrop-hint = Try "switch backdrop to".
effect-speaks = { $sprite } speaks
effect-speaks-hint = Try "say … for 2 seconds".
effect-echoes = { $sprite } says it back
effect-echoes-hint = Put it into "say", perhaps with "join".
effect-asks = a question is asked
effect-asks-hint = Try "ask and wait".
effect-plays = { $sprite } plays the sound { $name }
effect-plays-hint = Try "start sound".
effect-draws = { $sprite } draws
effect-draws-hint = Use the Pen blocks, and move the sprite.
effect-stops = everything stops
effect-stops-hint = Try "stop all".
effect-zeroes = { $name } starts at 0
effect-zeroes-hint = Try "set { $name } to".
effect-resets = { $name } starts afresh
effect-resets-hint = { effect-zeroes-hint }

# More likely bugs; see hints.ftl.
