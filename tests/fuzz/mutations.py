"""Seeded damage to valid inputs. `make fuzz` sets FUZZ_RUNS far higher."""

import json
import os

RUNS = int(os.environ.get("FUZZ_RUNS", 400))
PIECES = [
    *b'" , ; . - % $ ( ) e 0 nan Total NA 1,234 2024-02-30'.split(),
    *(b"1e308", b"-1e308", b"1e-320", b"9" * 22),
    *(
        text.encode()
        for text in ("\n", "\r", "\t", " ", "\0", "\ufeff", "²", "٣", "é", "=", "\n\n", '""')
    ),
    b"\xff",
]
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    10**30,
    0.5,
    -1e308,
    float("nan"),
    float("inf"),
    "",
    "x",
    [],
    {},
    [[]],
    [None],
    ["a", "a"],
]


def damaged_bytes(raw, random):
    for _ in range(random.randint(1, 5)):
        start = random.randrange(len(raw) + 1)
        end = start + random.choice([0, 0, 1, 3, 20, len(raw)])
        new = random.choice([b"", raw[start:end] * 2, *random.sample(PIECES, 4)])
        raw = raw[:start] + new + raw[end:]
    return raw


def damaged_json(text, random):
    """Still JSON, with a value or two replaced, dropped or swapped."""
    root = json.loads(text)
    for _ in range(random.randint(1, 2)):
        places, waiting = [], [root]
        for holder in waiting:
            for key in holder if isinstance(holder, dict) else range(len(holder)):
                places.append((holder, key))
                waiting += [holder[key]] if isinstance(holder[key], dict | list) else []
        (holder, key), (other, other_key) = random.choice(places), random.choice(places)
        if random.random() < 0.15:
            del holder[key]
        else:
            holder[key] = json.loads(json.dumps(random.choice([*VALUES, other[other_key]])))
    return json.dumps(root)
