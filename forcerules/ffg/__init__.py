"""FFG under the Force house rules. Each module names the rules that it holds; docs/ffg.md lists them."""
