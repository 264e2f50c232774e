import os
import subprocess
from pathlib import Path

import alamat

ROOT = Path(__file__).resolve().parents[3]
WORLD_PACK = ROOT / "models/world.alamat"

TEBET = "Jl. Mawar No. 5, Tebet, Jakarta Selatan"
COBLONG = "Jl. Cempaka No. 21, Kec. Coblong, Bandung 40132"
SPRINGFIELD = "742 Maple Street, Springfield, IL 62704"
# It has every kind of result inside it, but for a courier's area.
ORDER = (
    "📦 Déwi 0857****1234, Jl. Tebet Raya No. 8, Tebet, Jakarta Selatan -6.2297, 106.8530 🙏 kaos hitam 2 pcs"
)
TOO_LONG = "x" * (alamat.MAX_TEXT_BYTES + 1)
SURROGATE = "Jl. Mawar \ud83d No. 5"


def command(*arguments):
    return subprocess.check_output([os.environ["ALAMAT_COMMAND"], *arguments], encoding="utf-8")
