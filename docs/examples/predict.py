# Reads an exported table and writes predictions: python3 predict.py blocks.csv mine.csv
import csv
import sys

csv.field_size_limit(2**31 - 1)


def predict(block):  # Your model goes here.
    return "content" if len(block["text"].split()) > 12 else "navigation"


with open(sys.argv[1], encoding="utf-8-sig", newline="") as blocks:
    rows = [(block["page"], block["paths"], predict(block)) for block in csv.DictReader(blocks)]
with open(sys.argv[2], "w", encoding="utf-8", newline="") as out:
    csv.writer(out).writerows([("page", "path", "category"), *rows])
