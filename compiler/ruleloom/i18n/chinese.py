"""Derives Simplified Chinese from Traditional."""

import re
from functools import cache
from typing import Any

from ruleloom.cache import cached

# OpenCC keeps these, though the mainland writes them otherwise.
_USUAL = str.maketrans(
    "砲牠妳祂姪暱瞇揹搥燄餽籐隄倣痲撚徬賸繙搆勗燐銲踡跼僱蒐「」『』",
    "炮它你他侄昵眯背捶焰馈藤堤仿麻捻彷剩翻构勖磷焊蜷局雇搜“”‘’",
)
# After these verbs 著 is the particle, even where OpenCC sees a word such as 著名: 寫著名字 is "has a name written".
_PARTICLE = re.compile("(?<=[写拿带印标画放翻握挂贴记留])著")
# For the engine's own sentences only: the words for computers and printing that the mainland does not share.
_MAINLAND = """
    公厘:毫米 列印:打印 印表机:打印机 字型:字体 字级:字号 档案:文件 文件:文档 资料夹:文件夹 副档名:扩展名 档名:文件名
    试算表:电子表格 活页簿:工作簿 储存格:单元格 储存:保存 存档:保存 软体:软件 程式:程序 连接埠:端口 网路:网络 连结:链接
    范本:模板 图示:图标 字元:字符 讯息:消息 汇出:导出 汇入:导入 搜寻:搜索 内建:内置 全形:全角 半形:半角
"""


@cache
def _converter() -> Any:
    from opencc import OpenCC

    # `tw2sp` would also change words, and so the game's terms.
    return OpenCC("tw2s")


def simplified(text: str) -> str:
    return _PARTICLE.sub("着", _converter().convert(text)).translate(_USUAL)


def for_the_mainland(message: str) -> str:
    words = dict(pair.split(":") for pair in _MAINLAND.split())
    return re.sub("|".join(sorted(words, key=len, reverse=True)), lambda match: words[match[0]], simplified(message))


@cache
def _characters() -> dict[int, str]:
    def make() -> dict[int, str]:
        characters = [chr(code) for code in range(0x4E00, 0xA000)]
        converted = _converter().convert("\n".join(characters)).split("\n")
        return {ord(old): new for old, new in zip(characters, converted, strict=True) if old != new}

    return cached(["simplified characters"], make)


def simplified_spellings(word: str) -> list[str]:
    """How a name may be typed in Simplified characters, the usual way first. This needs no OpenCC once cached."""
    plain = word.translate(_characters())
    return list(dict.fromkeys([plain.translate(_USUAL), plain]))
