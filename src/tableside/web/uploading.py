"""A file in a form. After a preview the form carries it back, so the server keeps nothing."""

import base64
import zlib
from contextlib import suppress

from litestar.datastructures import FormMultiDict, UploadFile

from tableside.engine.refusal import Malformed

LONGEST_NAME = 255


async def file_in(form: FormMultiDict, most: int) -> tuple[bytes, str]:
    """With its name. It is what was `previewed`, or a `file`, or what was `pasted`."""
    name, upload = str(form.get("name") or ""), form.get("file")
    if "previewed" in form:
        return _unpacked(str(form["previewed"]), most), name
    if isinstance(upload, UploadFile) and upload.filename:
        return await upload.read(), upload.filename
    return str(form.get("pasted") or "").encode(), name


def packed(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode()


def _unpacked(text: str, most: int) -> bytes:
    stream = zlib.decompressobj()
    with suppress(ValueError, zlib.error):
        data = stream.decompress(base64.b64decode(text), most + 1)
        if stream.eof:
            return data
    raise Malformed("The preview was damaged on its way back. Please send it again.")
