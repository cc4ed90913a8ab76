"""List the distinct values of an indexed column with one probe for each, however many rows share it."""


def index_walk(name: str, table: str, column: str, condition: str = "true", also: str = "") -> str:
    """Return the clause `name AS (...)` of a `WITH RECURSIVE`. `also` names more columns of each first row."""
    first = f"SELECT {column}{f', {also}' if also else ''} FROM {table} WHERE {condition}"
    return f"""{name} AS (
        ({first} ORDER BY {column} LIMIT 1)
        UNION ALL
        SELECT next.* FROM {name}, LATERAL ({first} AND {column} > {name}.{column} ORDER BY {column} LIMIT 1) AS next
    )"""
