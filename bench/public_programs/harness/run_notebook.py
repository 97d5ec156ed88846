"""Runs the code cells of a notebook in order, without its magics and shell lines."""

import json
import re
import sys
from pathlib import Path

names = {"__name__": "__main__"}
for cell in json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["cells"]:
    if cell["cell_type"] == "code":
        exec(re.sub(r"(?m)^[%!].*", "", "".join(cell["source"])), names)
