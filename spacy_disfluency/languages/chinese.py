"""Mandarin, in simplified or traditional characters."""

import re

from .conventions import Conventions

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"

# Each is also part of real words (呃逆, 金额) or an answer, so the model decides.
FILLED_PAUSES = "呃嗯额額啊"

MARKERS = """
    那个 那個 这个 這個 那种 那種 这种 這種 那些 这些 這些 那 就 就是 就是说 就是說 说是 說是 然后 然後
    的话 的話 什么 什麼 什么的 什麼的 啥 啥的 之类的 之類的 怎么说 怎麼說 怎么说呢 怎麼說呢 怎么讲呢
    你知道吧 你知道吗 你知道嗎 是吧 对吧 對吧 对 對 其实 其實 反正 啊 呀 嘛 呢 吧 哈 啦 呐 嘞 哇 哦 噢 哎
    哎呀 唉 诶 欸
"""

# "嗯哼" and "嗯嗯，" agree, and a sentence that is only "嗯" is an answer.
ANSWERS = r"嗯哼|(?<![\w，,、…—])(?<![\w，,、…—] )[嗯啊]+(?:[？?！!]|\W*?(?:\ufdd0|$))"

NUMBERS = "〇零一二两兩三四五六七八九十百千万萬亿億幺"

NOTES = """
    笑 大笑 掌声 掌聲 鼓掌 咳 叹 嘆 哭 听不清 聽不清 音乐 音樂 沉默 停顿 停頓 噪音 杂音 雜音 静音 靜音
"""

CHINESE = Conventions(
    characters=HAN,
    filled_pauses={pause: re.compile(pause) for pause in FILLED_PAUSES},
    markers=frozenset(map(tuple, MARKERS.split())),
    answers=re.compile(ANSWERS),
    numbers=frozenset(NUMBERS),
    notes=frozenset(NOTES.split()),
)
