"""Opens a benchmark's folder as its users do, and prints the number of rows in each split as JSON."""

import json
import sys

import datasets

if __name__ == "__main__":
    print(json.dumps(datasets.load_dataset(sys.argv[1]).num_rows))
