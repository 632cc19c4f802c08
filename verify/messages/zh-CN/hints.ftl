# Translated by a language model. ../en/hints.ftl is the original.

hint = “{ $block }”：{ $advice }
hint-in-script = “{ $block }”，在“{ $script }”中：{ $advice }
hint-in-source = “{ $block }”，{ $line }：{ $advice }

hint-sensing-without-loop = 这里只在刚开始时检查一次。把它放进“重复执行”，就能一直检查
hint-message-never-sent = 没有积木广播“{ $name }”，所以这段脚本不会开始。添加一个“广播”，或者换一条消息
hint-message-never-received = 没有积木在等“{ $name }”，所以什么也不会发生。添加一个“当接收到”，或者换一条消息
hint-clone-never-made = 这个角色从来没有被克隆，所以这段脚本不会开始。添加“克隆”
hint-answer-without-ask = 没有提出问题，所以回答总是空的。在它前面放上“询问并等待”
hint-compares-constants = 两边都是直接输入的，所以结果总是一样。把一个变量拖到其中一边
hint-name-as-text = 这里的“{ $name }”只是文字。把同名的圆形变量积木拖进来
hint-speech-cut-off = 还没来得及看，下一个积木就让气泡消失了。改用带“2 秒”的积木
hint-empty-condition = 六边形的空位是空的，所以条件永远不成立。拖一个六边形积木进去
hint-empty-body = 这里面是空的，所以什么也不做。把积木拖到它里面
hint-hidden-for-good = 没有积木让这个角色再次显示，点绿旗也不行。在它应该出现的地方添加“显示”
hint-never-reset = “{ $name }”还保留着上一局的值。在点击绿旗时给它设一个值
hint-no-hat = 没有东西启动这些积木。在最上面放一个“当绿旗被点击”这样的积木
hint-loop-ends-at-once = 这会让循环在第一轮就停止。把它放进“如果”里，或者放到循环下面
hint-forever-in-loop = 这个循环永远不会结束，所以外面的循环不会进入下一轮。去掉其中一个
hint-endless-recursion = 这个积木总是调用自己，所以永远不会结束。把调用放进“如果”里
hint-input-outside-block = “{ $name }”只在它所属的“定义”下面才有值。这里请用变量
hint-backdrop-never-shown = 没有积木换成“{ $name }”背景，所以这段脚本不会开始。添加“换成背景”
hint-forever-in-if = 这里永远不会结束，所以外面的“如果”不会再被判断。去掉这个“重复执行”
hint-sensing-interrupted = 滑行的时候，循环发现不了碰撞。把“如果”放进另一个“重复执行”
hint-key-sets-position = 每次按键都会到同一个位置。要走一步，请用“增加”而不是“设为”
hint-never-seen = 还没来得及看到，下一个积木就把它改掉了。在它们之间放一个“等待”
hint-wrong-kind-of-block = 这里的六边形积木只会给出“真”或“假”。把它直接放进“如果”，或者改用圆形积木
hint-input-named-twice = 两个输入项同名，所以只能用到其中一个。给另一个改个名字
hint-block-defined-twice = 另一个“定义”与它同名，所以只有一个会运行。给其中一个改名
hint-call-never-returns = 这个积木以“重复执行”结尾，所以它下面的积木不会运行。把它们移到上面
hint-delete-without-clone = 绿旗启动的不是克隆体，所以这里没有作用。请用“隐藏”或“当作为克隆体启动时”
hint-pen-never-down = 这个角色从不落笔，所以画不出东西。添加“落笔”
hint-pen-never-erased = 上一次画的图还留在舞台上。在开头放一个“全部擦除”
hint-choice-missing = 这里选的东西不在作品里。请从菜单里另选一个
hint-value-skipped = 试运行时，数值跳过了这个数，从来没有正好等于它。请用“<”或“>”代替“=”
hint-clones-multiply = 试运行时，克隆体不断克隆，直到 Scratch 不再允许。只让角色本身克隆，或者删除一些克隆体
