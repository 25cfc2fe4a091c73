"""The coach: recommends a move from one seat's view, explains it, and measures the loss of a played move.

`advice` gets each move's value and outcome distribution from Hard's search, and ranks the moves as
`outcomes.RatedMove`s. `reasons` then selects an alternative to compare with and composes up to three
sentences. The first is a named idea, from `ideas`, or else a certain fact about the cards, from `facts`. The
second, from `inferences`, states what the other seats' moves imply about their cards. The last, from
`comparison`, states the outcome that decides between the two moves, or that they are close.

`review` lists and judges the decisions in a record, `comments` formats the verdicts for a game file, and
`formatting` formats moves and losses. `questions` builds a view from a manually entered hand, and `lessons`
defines the four scripted hands of Learn to play. Only the functions that search import numpy, so a process
can display advice without loading it.
"""
