"""What is kept between runs: settings in TOML; scores and replays in SQLite."""
