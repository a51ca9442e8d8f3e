"""The learners, their oracles and the verdict (Sections 3.2 and 4.3). In reading order:

what is asked    candidates, queries
who answers      oracles, which on draws rest on tally and likelihood
who asks         incremental, with simple_learner or block_learner as its step;
                 branches and ties where answers tie; aids/ beyond the paper
what comes out   events, which runs drains into a result
how sure         verdict, fit, doubtful_edges; summary puts them into words
from a table     estimation/ finds what was not given; diagnosis/ says why nothing fits
"""
