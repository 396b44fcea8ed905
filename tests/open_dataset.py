"""Opens a dataset folder as its users do, and prints what it finds as JSON."""

import json
import sys

import datasets
import duckdb


def describe(folder: str) -> dict[str, object]:
    products = datasets.load_dataset(folder)
    history = datasets.load_dataset(folder, "history")
    prices = [price for split in products.values() for price in split["price_rials"]]
    table = duckdb.read_parquet(f"{folder}/products/*.parquet")
    [(median,)] = table.aggregate("median(price_rials)").fetchall()
    return {
        "rows": len(prices),
        "history_rows": sum(history.num_rows.values()),
        "highest": max(prices),
        "median": median,
        "has_validation": "validation" in products,
    }


if __name__ == "__main__":
    print(json.dumps(describe(sys.argv[1])))
