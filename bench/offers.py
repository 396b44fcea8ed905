#!/usr/bin/env python3
"""Prints invented Persian offers for `mehman match --offers`: `offers.py COUNT`. Each has its product as `label`."""

import json
import random
import sys

KINDS = ["گوشی", "جاروبرقی", "اتو بخار", "هدفون", "فلش", "شامپو", "کفش", "دریل", "مانیتور", "قابلمه", "ساعت", "یخچال"]
SIZES = [["128 گیگابایت", "256 گیگابایت"], ["400 میلی لیتر", "750 میلی لیتر"], ["2 کیلوگرم", "5 کیلوگرم"], [""], [""]]
NOISE = ["", "", "اصل", "مشکی", "رنگ سفید", "(ارسال رایگان)", "با گارانتی 18 ماهه", "اورجینال"]
CONSONANTS = "بپتدرسشفکگلمن"
PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
SHOPS = 2000


def word(chance: random.Random) -> str:
    return "".join(chance.choice(CONSONANTS) + chance.choice("اوی") for _ in range(4))


def offers_of_family(chance: random.Random, brand: str, family: int) -> list[dict[str, str]]:
    """The offers of one model in each of its sizes. Most products have few sellers, and a few have many."""
    kind, price = chance.choice(KINDS), chance.randrange(100, 90_000) * 1000
    letters = "".join(chance.choices("ABCDEFGHKLMNPRSTX", k=2))
    number = str(chance.randrange(10, 10 ** chance.choice([2, 3, 4, 4])))
    model_name = word(chance) if chance.random() < 0.3 else None
    offers = []
    for size in chance.choice(SIZES):
        for shop in chance.sample(range(SHOPS), min(int(chance.paretovariate(1.1)), 100)):
            digits = number.translate(PERSIAN_DIGITS) if chance.random() < 0.2 else number
            model = model_name or letters + chance.choice(["", "-", " "]) + digits
            words = [chance.choice(["", "", "خرید"]), kind, brand, "مدل", model, size, chance.choice(NOISE)]
            offers.append({
                "shop": f"shop{shop}.example",
                "name": " ".join(filter(None, words)),
                "price": str(round(price * chance.uniform(0.9, 1.15))),
                "currency": "IRT",
                "label": f"{family} {size}",
            })
    return offers


def main(count: int) -> None:
    chance = random.Random(1)
    brands = [word(chance) for _ in range(count // 200 + 1)]
    offers: list[dict[str, str]] = []
    while len(offers) < count:
        offers += offers_of_family(chance, chance.choice(brands), len(offers))
    # A store gives them shop by shop.
    for index, offer in enumerate(sorted(offers[:count], key=lambda offer: offer["shop"])):
        print(json.dumps({"id": index, **offer}, ensure_ascii=False))


if __name__ == "__main__":
    main(int(sys.argv[1]))
