"""Tables of cases written as text: a row to a line, with `|` between its cells."""

from datetime import date

TODAY = date(2026, 10, 14)  # a Wednesday


def rows(table):
    lines = (line.partition("  # ")[0] for line in table.strip().splitlines())
    return [[cell.strip() for cell in line.split("|")] for line in lines if line.strip()]


def run_of(first, last):
    return f"{first}" if first == last else f"{first or ''}..{last or ''}"
