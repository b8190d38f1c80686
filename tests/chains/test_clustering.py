from hypothesis import given
from hypothesis import strategies as st

from retoma._chains.clustering import Tie, as_links, cluster
from retoma._chains.identities import within_identities

COUNT = 12
NODES = st.integers(0, COUNT - 1)
TIES = st.lists(st.builds(Tie, NODES, NODES, st.just(0.5)).filter(lambda tie: tie.one != tie.other))


def group_numbers(ties):
    groups = cluster(as_links(ties), COUNT)
    return {i: number for number, members in enumerate(groups) for i in members}


@given(TIES)
def test_ties_in_any_order_become_one_backward_link_for_each_later_mention(ties):
    links = as_links(ties)
    assert all(link.antecedent < i for i, link in links.items())
    assert links.keys() == {i for members in cluster(links, COUNT) for i in members[1:]}
    group = group_numbers(ties)
    assert all(group[tie.one] == group[tie.other] for tie in ties)


@given(TIES, st.dictionaries(NODES, st.integers(0, 2)), st.dictionaries(NODES, st.integers(0, 2)))
def test_the_surest_identities_hold_whatever_is_tied(ties, surest, others):
    group = group_numbers(list(within_identities(ties, [surest, others])))
    assert all((group[a] == group[b]) == (surest[a] == surest[b]) for a in surest for b in surest)
