# Translated by a language model. ../en/draft.ftl is the original.

draft-header = 根据参考答案生成的草稿。请通读一遍，删去任务没有要求的内容。
draft-count = 检查项：{ $count }
draft-uncovered = 参考答案中没有被检查到的积木：{ $count }
draft-or = { $one }或{ $other }
draft-stage = 舞台
draft-mouse = 鼠标

draft-happens-start = 点击绿旗后，{ $effect }
draft-happens-start-hint = 用“当绿旗被点击”开始一段脚本。{ $effect }
draft-happens-when = 当{ $cue }时，{ $effect }
draft-happens-when-hint = { $cue }{ $effect }
draft-persists-start = 一遍又一遍，{ $effect }
draft-persists-start-hint = 不能过一会儿就停下。把这些积木放进“重复执行”这样的循环里。
draft-persists-when = 每当{ $cue }，{ $effect }
draft-persists-when-hint = 第二次也要有效。把“如果”放进“重复执行”，并且不要让这个循环停止。
draft-only-start = { $effect }，而且从不远离
draft-only-start-hint = 有时方向不对。每走一步之前，先让它面向目标。
draft-only-when = 只有当{ $cue }时，{ $effect }
draft-only-when-hint = 其他时候也发生了。这些积木是在“如果”里面，或者在正确的开始积木下面吗？
draft-unless = { $words }，除非{ $cue }
draft-unless-hint = { $words }这部分要放在“否则”下面。

cue-key = 按下{ $key ->
     [space] 空格
     [up-arrow] ↑
     [down-arrow] ↓
     [left-arrow] ←
     [right-arrow] →
    *[other] { $name }
  }键
cue-key-hint = 使用“当按下某键”，或者在“重复执行”里判断“按下某键？”。
cue-click = 点击{ $name }
cue-click-hint = 给{ $name }写一段以“当角色被点击”开始的脚本。
cue-stage = 点击舞台
cue-stage-hint = 给舞台写一段以“当舞台被点击”开始的脚本。
cue-mouse-down = 按下鼠标
cue-mouse-down-hint = 在循环里不断判断“按下鼠标？”。
cue-hover = 鼠标碰到{ $name }
cue-hover-hint = 在循环里不断判断“碰到鼠标指针？”。
cue-touch = { $name }碰到{ $other }
cue-touch-hint = 在循环里不断判断“碰到{ $other }？”。
cue-edge = { $name }碰到舞台边缘
cue-edge-hint = 在循环里不断判断是否碰到边缘。
cue-colour = { $name }碰到颜色 { $other }
cue-colour-hint = 判断“碰到颜色？”，并从舞台上吸取颜色。
cue-answer = 回答是“{ $name }”
cue-answer-hint = “询问并等待”之后，“回答”积木里就是输入的内容。
cue-reaches = { $name }变为 { $other }
cue-reaches-hint = 在循环里或者用“等待……成立”不断比较{ $name }。

effect-position = { $sprite }会移动
effect-position-hint = 蓝色的运动积木能让角色移动。
effect-x = { $sprite }向{ $trend ->
     [up] 右
    *[down] 左
  }移动
effect-x-hint = x 越大越靠右。
effect-y = { $sprite }向{ $trend ->
     [up] 上
    *[down] 下
  }移动
effect-y-hint = y 越大越靠上。
effect-direction = { $sprite }{ $trend ->
     [up] 向右转
     [down] 向左转
    *[any] 会转动
  }
effect-direction-hint = 试试“右转……度”或“左转……度”。
effect-size = { $sprite }{ $trend ->
     [up] 变大
     [down] 变小
    *[any] 改变大小
  }
effect-size-hint = 试试“将大小增加”。
effect-visible = { $sprite }{ $trend ->
     [up] 出现
    *[down] 消失
  }
effect-visible-hint = 试试“{ $trend ->
     [up] 显示
    *[down] 隐藏
  }”。
effect-costume = { $sprite }切换造型
effect-costume-hint = 试试“下一个造型”，并留出时间让人看清每个造型。
effect-clones = { $sprite }的克隆体被{ $trend ->
     [up] 创建
    *[down] 删除
  }
effect-clones-hint = 试试“{ $trend ->
     [up] 克隆
    *[down] 删除此克隆体
  }”。
effect-look = { $sprite }改变{ $name ->
     [color] 颜色
     [fisheye] 鱼眼
     [whirl] 漩涡
     [pixelate] 像素化
     [mosaic] 马赛克
     [brightness] 亮度
    *[ghost] 虚像
  }特效
effect-look-hint = 试试“将……特效增加”。
effect-variable = { $name }{ $trend ->
     [up] 增加
     [down] 减少
    *[any] 改变
  }
effect-variable-hint = 试试“将{ $name }增加”。
effect-approaches = { $sprite }朝{ $name }移动
effect-approaches-hint = 试试先“面向”，再“移动”。
effect-faces = { $sprite }面向{ $name }
effect-faces-hint = 试试“面向”。
effect-wears = { $sprite }换成造型{ $name }
effect-wears-hint = 试试“换成……造型”。
effect-backdrop = 背景换成{ $name }
effect-backdrop-hint = 试试“换成……背景”。
effect-speaks = { $sprite }会说话
effect-speaks-hint = 试试“说……2 秒”。
effect-echoes = { $sprite }会把它说出来
effect-echoes-hint = 把它放进“说”，可以配合“连接”。
effect-asks = 会提出一个问题
effect-asks-hint = 试试“询问并等待”。
effect-plays = { $sprite }播放声音{ $name }
effect-plays-hint = 试试“播放声音”。
effect-draws = { $sprite }会画图
effect-draws-hint = 使用画笔积木，并移动角色。
effect-stops = 全部停止
effect-stops-hint = 试试“停止全部脚本”。
effect-zeroes = { $name }从 0 开始
effect-zeroes-hint = 试试“将{ $name }设为”。
effect-resets = { $name }重新开始
effect-resets-hint = { effect-zeroes-hint }
