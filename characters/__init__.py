"""What a sheet is: identity and prose, and the forms that fill one in. Nothing here writes to a ledger."""
