from pathlib import Path

STORED = Path(__file__).parent / "data"  # recorded games, and files that earlier releases wrote
