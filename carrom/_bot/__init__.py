"""The bot: it proposes shots by geometry, plays them on the engine, and asks the judge."""
