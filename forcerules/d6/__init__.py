"""West End D6. Each module names the rules that it holds; docs/d6.md lists them."""
