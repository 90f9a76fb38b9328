"""The pages, the JSON API and the sockets."""

from tableside.web.app import create_app
from tableside.web.invitation import Reach

__all__ = ["Reach", "create_app"]
