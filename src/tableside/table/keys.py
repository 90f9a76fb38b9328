"""Table codes, which people read out, and seat tokens, which nobody can guess."""

import hashlib
import hmac
import secrets

# Nothing that passes for another character (0 O Q D, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no
# vowel to spell a word with.
CODE_ALPHABET = "CFHJKMNPRTWXY3479"
CODE_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """A code in any letter case, with or without the spaces and dashes that people add."""
    # People paste the whole invitation too.
    typed = typed.strip().rstrip("/").rpartition("/")[2]
    return "".join(character for character in typed.upper() if character.isalnum())[:40]


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_from(secret: str, *context: object) -> str:
    """The same each time, so that a request that comes twice is known for the same one."""
    return hmac.new(secret.encode(errors="replace"), ascii(context).encode(), "sha256").hexdigest()[
        :32
    ]


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
