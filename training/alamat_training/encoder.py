"""Pretrained encoders, from Hugging Face or a folder.

`python -m alamat_training.encoder NAME FOLDER` saves what the Rust side needs to split words.
"""

import sys
from pathlib import Path
from typing import Any

import transformers

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def load_encoder(name: str) -> Any:
    return transformers.AutoModel.from_pretrained(name, dtype="float32")


def main(name: str, folder: Path) -> None:
    try:
        transformers.AutoConfig.from_pretrained(name).to_json_file(folder / "config.json", use_diff=False)
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
    except (OSError, ValueError) as cause:
        raise SystemExit(f"cannot load the encoder {name}: {cause}") from cause
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"), pretty=False)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
