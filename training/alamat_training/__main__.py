"""`python -m alamat_training FOLDER` trains on the folder's tensors, and fills its `sections/`."""

import sys
from pathlib import Path

from .batches import Corpus
from .distil import teach
from .fit import fit
from .spec import Spec

CALIBRATION_BATCHES = 64


def main(folder: Path) -> None:
    spec = Spec.read(folder)
    if spec.teachers:
        teach(spec)
    network = fit(spec, spec.student, "tagger").cpu().eval()
    samples = Corpus(spec, validation=False).sample(CALIBRATION_BATCHES)
    sections = folder / "sections"
    sections.mkdir(exist_ok=True)
    for name, content in network.export(samples).items():
        (sections / name).write_bytes(content)
    if spec.draft:
        draft = fit(spec, spec.draft, "draft").cpu().eval()
        (sections / "model.draft").write_bytes(draft.export(samples)["model"])


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except KeyboardInterrupt:
        sys.exit("interrupted: the same command resumes from the last whole epoch")
