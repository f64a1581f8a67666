"""What a trace means, worked out once for the terminal, the pictures, the page and the table.

`scripts` has each algorithm's pseudocode and sentences, `steps` says what one event does,
`timeline` applies that to a whole trace, and `table` lists the visits.
"""
