# Likely bugs, by their rules: what will happen, and what to try.

hint = "{ $block }": { $advice }
hint-in-script = "{ $block }", in "{ $script }": { $advice }
hint-in-source = "{ $block }", { $line }: { $advice }

hint-sensing-without-loop = this looks only once, right at the start. Put it inside "forever" to keep looking
hint-message-never-sent = nothing sends "{ $name }", so this never starts. Add a "broadcast", or pick another message
hint-message-never-received = nothing waits for "{ $name }", so nothing happens. Add a "when I receive", or pick another message
hint-clone-never-made = this sprite never gets a clone, so this never starts. Add "create clone of"
hint-answer-without-ask = no question is asked, so the answer is always empty. Put "ask and wait" before it
hint-compares-constants = both sides are typed in, so this always comes out the same. Drag a variable into one side
hint-name-as-text = "{ $name }" is only a word here. Drag in the round variable block with that name
hint-speech-cut-off = the next block takes the bubble away before anyone can read it. Use the block with "for 2 seconds"
hint-empty-condition = the pointed hole is empty, which never counts as true. Drag a pointed block into it
hint-empty-body = nothing is inside this, so it does nothing. Drag blocks into its mouth
hint-hidden-for-good = nothing shows this sprite again, not even the green flag. Add "show" where it should come back
hint-never-reset = "{ $name }" keeps its value from the last game. Set it when the green flag is clicked
hint-no-hat = nothing starts these blocks. Put a block such as "when green flag clicked" on top
hint-loop-ends-at-once = this stops the loop in its first round. Put it inside an "if", or below the loop
hint-forever-in-loop = this never ends, so the loop around it never goes round again. Take one of the two away
hint-endless-recursion = this block always calls itself, so it never ends. Put the call inside an "if"
hint-input-outside-block = "{ $name }" has a value only below the "define" that it belongs to. Use a variable here
hint-backdrop-never-shown = nothing switches to "{ $name }", so this never starts. Add "switch backdrop to"
hint-forever-in-if = this never ends, so the "if" around it is never asked again. Take this "forever" away
hint-sensing-interrupted = while this glides, the loop notices no touch. Put the "if" into a "forever" of its own
hint-key-sets-position = each press goes to the same place. To take a step, use "change" in place of "set"
hint-never-seen = the next block undoes this before anyone can see it. Put a "wait" between them
hint-wrong-kind-of-block = the pointed block in here gives only "true" or "false". Put it straight into the "if", or use a round block
hint-input-named-twice = two inputs have one name, so only one can be used. Rename the other
hint-block-defined-twice = another "define" has the same name, so only one of them ever runs. Rename one
hint-call-never-returns = this block ends in "forever", so the blocks below it never run. Move them above it
hint-delete-without-clone = the green flag starts no clone, so this does nothing. Use "hide", or "when I start as a clone"
hint-pen-never-down = this sprite never puts its pen down, so it draws nothing. Add "pen down"
hint-pen-never-erased = the last drawing stays on the stage. Put "erase all" at the start
hint-choice-missing = what this names is not in the project. Pick something else from its menu
hint-value-skipped = when we ran it, the value jumped past this number and was never exactly it. Use "<" or ">" in place of "="
hint-clones-multiply = when we ran it, clones made clones until Scratch allowed no more. Let only the sprite make them, or delete some
