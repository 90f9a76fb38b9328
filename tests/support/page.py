"""What a browser makes of the messages on a table page's socket, as fragments.js does."""

from collections import defaultdict


class Page:
    def __init__(self):
        self.fragments, self.known = {}, {}

    def hear(self, message):
        for name, edits in message.pop("regions").items():
            had = self.fragments.get(name)
            runs = ([edit] if isinstance(edit, str) else had[slice(*edit)] for edit in edits)
            self.fragments[name] = [fragment for run in runs for fragment in run]
        self.known |= message

    @property
    def regions(self):
        html = defaultdict(str)
        for name, fragments in self.fragments.items():
            html[name.partition(".")[0]] += "".join(fragments)
        return dict(html)
