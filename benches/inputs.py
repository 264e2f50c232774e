"""The texts to time: invented ones, or real addresses from a data folder."""

import csv
import json
import random
from pathlib import Path

COUNT = 2000

SYLLABLES = [start + vowel + end for start in "bdgjklmprstw" for vowel in "aiu" for end in ("", "", "n", "r")]
PLACES = [
    "tebet barat, tebet, jakarta selatan",
    "kel. dago kec. coblong bandung 40135",
    "gubeng, surabaya",
    "medan baru",
    "kab. sleman",
    "panakkukang, makassar, sulsel",
    "denpasar selatan, bali",
    "sukamaju",
]
INDONESIAN = [
    "jl {name} {name} no {number}, {place}",
    "toko {name} {name}, {name} raya {number} {name}",
    "{name} {name} gg. {name} rt {digit} rw {digit} {place}",
    "perum {name} ind blok c{digit} {number}, {name}",
    "sd neg {digit} {name}, {name}",
    "raya {name}, {number} {place}",
]
MESSAGE = (
    "Halo kak, mau order {digit} pcs ya\nNama: {Name} {Name}\nHP: 0812-0000-{number:04}\n"
    "Alamat: Jl. {Name} {Name} No. {number} RT {digit}/RW {digit}, {place}\n(pagar hitam, dekat masjid {name})"
)
AMERICAN = [
    "{number} {Name} Street, {Name}, IL 627{digit}{digit}",
    "{number} N {Name} Ave Apt {digit}, {Name} Falls, OH 441{digit}{digit}",
    "{number} {Name} Hill Rd, {Name}, CA 950{digit}{digit}",
]
HOSTILE = [
    "a",
    ",",
    "a,",
    "1 ",
    "sukamaju ",
    "kec. bogor, ",
    "0812-",
    "toko mak sej ",
    "Jl. Mawar No. 5, Tebet. ",
]


class Filler(dict[str, object]):
    """Gives each placeholder of a template a new value."""

    def __init__(self) -> None:
        self.chance = random.Random(0)

    def __missing__(self, key: str) -> object:
        name = "".join(self.chance.choices(SYLLABLES, k=self.chance.randint(2, 3)))
        number, place = self.chance.randint(1, 300), self.chance.choice(PLACES)
        return {
            "name": name,
            "Name": name.title(),
            "number": number,
            "digit": number % 9 + 1,
            "place": place,
        }[key]

    def fill(self, templates: list[str], count: int) -> list[str]:
        return [self.chance.choice(templates).format_map(self) for _ in range(count)]


def texts(data: Path | None) -> dict[str, list[str]]:
    """Each kind of input."""
    filler = Filler()
    addresses, american = filler.fill(INDONESIAN, COUNT), filler.fill(AMERICAN, COUNT)
    if data:
        with (data / "shopee/unlabelled.csv").open(encoding="utf-8") as rows:
            addresses = [row["raw_address"] for row in csv.DictReader(rows)][:COUNT]
        with (data / "world/usaddress_test.jsonl").open(encoding="utf-8") as rows:
            american = [" ".join(json.loads(row)["text"].split()) for row in rows]
    return {
        "addresses": addresses,
        "american": american,
        "messages": filler.fill([MESSAGE], COUNT // 4),
        "pastes": ["\n\n".join(filler.fill([MESSAGE], 20)) for _ in range(25)],
        "documents": ["\n".join(filler.fill([MESSAGE], 200)) for _ in range(3)],
        "queries": [place[:length] for place in PLACES for length in range(1, len(place) + 1)],
    }
