"""What a late turn of a conversation costs against an early one: `conversation.py CORPUS`."""

import sys
import time
from pathlib import Path
from statistics import mean

import antecede
from antecede.corpus.reading import read_paths

TURNS = 50
"""They are said over and over, so that the early and the late ones are the same words."""

document = next(d for d in read_paths([Path(sys.argv[1])]) if len(d.sentences) >= TURNS)
turns = [document.text_of(((own.start, own.end),)) for own in document.sentences[:TURNS]]
chat, costs = antecede.load().conversation(), []
for number in range(11 * TURNS):
    start = time.process_time()
    chat.add(turns[number % TURNS], ("Ann", "Bo")[number % 2])
    costs.append(time.process_time() - start)
early, late = (mean(costs[middle - TURNS // 2 : middle + TURNS // 2]) for middle in (50, 500))
print(f"turn 50: {1000 * early:.0f} ms; turn 500 costs {late / early:.2f} times as much")
