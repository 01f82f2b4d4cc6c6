"""What `tablee bot` runs: it joins the SDK, which knows no rule, to the engine and a function."""
