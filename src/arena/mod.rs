//! Matches between engines: players, the referee and statistics.
