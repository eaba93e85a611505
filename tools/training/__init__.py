"""The parts of tools/train.py."""
