"""Which pairs the patterns give. A row is a text, then its cause and its effect."""

import pytest

from whychain.extraction import Extractor
from whychain.extraction.english.table import connectives
from whychain.records import Passage


@pytest.fixture(scope="module")
def pairs():
    extractor = Extractor()
    return lambda text: [(pair.cause, pair.effect) for pair in extractor([Passage(text, "test")])]


def rows(table):
    cells = [line.strip().split(" | ") for line in table.strip().splitlines()]
    return pytest.mark.parametrize(("text", "pair"), [(text, tuple(pair)) for text, *pair in cells])


def texts(table):
    return pytest.mark.parametrize("text", [line.strip() for line in table.strip().splitlines()])


def test_there_are_at_least_forty_connectives_and_no_wording_has_two_meanings():
    table = list(connectives())
    assert len({connective.lemma for connective in table}) >= 40
    assert len({connective.text for connective in table}) == len(set(table))


@rows("""
    Heavy rain caused a landslide. | Heavy rain | a landslide
    Smoking causes cancer. | Smoking | cancer
    Heat and drought cause fires. | Heat and drought | fires
    Loose wires cause sparks. | Loose wires | sparks
    Poor sleep can lead to mistakes. | Poor sleep | mistakes
    Stress is thought to trigger migraines. | Stress | migraines
    The merger has resulted in job losses. | The merger | job losses
    Overwork results in burnout. | Overwork | burnout
    The leak gave rise to rumours. | The leak | rumours
    Fog forced the pilot to turn back. | Fog | the pilot to turn back
    The ice made the steps slippery. | The ice | the steps slippery
    The dam broke, causing a flood. | The dam broke | a flood
    The dam broke, thereby causing a flood. | The dam broke | a flood
    The roof fell, injuring two workers. | The roof fell | injuring two workers
    The pump failed, which led to a shutdown. | The pump failed | a shutdown
    The shop was shut, so we went home. | The shop was shut | we went home
    The oven broke; therefore, the bakery closed. | The oven broke | the bakery closed
    It was so cold that the pipes froze. | It was so cold | the pipes froze
    Smoking is a major cause of cancer. | Smoking | cancer
    The storm not only caused floods but also closed roads. | The storm | floods
""")
def test_a_cause_may_come_first(pairs, text, pair):
    assert pairs(text) == [pair]


@rows("""
    The road closed because the river rose. | the river rose | The road closed
    Prices rise because demand grows. | demand grows | Prices rise
    Flights were grounded due to fog. | fog | Flights were grounded
    The picnic was cancelled due to rain. | rain | The picnic was cancelled
    The delay was due to a signal fault. | a signal fault | The delay
    The crop failed as a result of the drought. | the drought | The crop failed
    The fire was caused by a candle. | a candle | The fire
    The riot had been sparked by an arrest. | an arrest | The riot
    The crash was caused mainly by ice. | ice | The crash
    The illness was brought on by stress. | stress | The illness
    The damage caused by the storm was severe. | the storm | The damage
    Malaria is a disease caused by parasites. | parasites | Malaria
    The dispute stems from an unpaid bill. | an unpaid bill | The dispute
    Most errors result from haste. | haste | Most errors
    The shortage arose from panic buying. | panic buying | The shortage
    The collapse was the result of corrosion. | corrosion | The collapse
    The cause of the fire was a short circuit. | a short circuit | the fire
    We walked, since the bus was full. | the bus was full | We walked
    We stayed in, as it was too cold. | it was too cold | We stayed in
""")
def test_an_effect_may_come_first(pairs, text, pair):
    assert pairs(text) == [pair]


@rows("""
    Because the river rose, the road closed. | the river rose | the road closed
    Because it rained we stayed home. | it rained | we stayed home
    Due to the strike, trains stopped. | the strike | trains stopped
    However, owing to frost, the harvest was small. | frost | the harvest was small
    Since the lift was broken, we took the stairs. | the lift was broken | we took the stairs
    As the shop was shut, we went home. | the shop was shut | we went home
    As a result of the fire, the mill closed. | the fire | the mill closed
    We set out early, but because the ferry was late, we missed lunch. | the ferry was late | we missed lunch
""")
def test_a_leading_reason_is_the_cause_of_the_clause_after_it(pairs, text, pair):
    assert pairs(text) == [pair]


@rows("""
    The pump failed. As a result, the cellar flooded. | The pump failed | the cellar flooded
    The valve stuck. This caused a leak. | The valve stuck | a leak
    Sales fell. That led to layoffs. | Sales fell | layoffs
    The pitch froze. The match was therefore cancelled. | The pitch froze | The match was therefore cancelled
    The pitch froze. Because of this, the match was cancelled. | The pitch froze | the match was cancelled
    The lights went out. This was because a fuse blew. | a fuse blew | The lights went out
    The lights went out. This was caused by a storm. | a storm | The lights went out
""")
def test_a_side_may_be_the_sentence_before(pairs, text, pair):
    assert pairs(text) == [pair]


@rows("""
    In 1990, the drought caused a famine, which lasted a year. | the drought | a famine
    Officials said that the storm caused the outage. | the storm | the outage
    Officials said the storm caused the outage. | the storm | the outage
    The mayor, a former nurse, resigned because of ill health. | ill health | The mayor resigned
    The quake (the third this year) triggered a tsunami. | The quake | a tsunami
    The shop closed because rents rose, but the cafe stayed open. | rents rose | The shop closed
    The virus causes fever, cough and fatigue. | The virus | fever, cough and fatigue
    The frost caused losses and the farmers protested. | The frost | losses
    Delays due to fog are common. | fog | Delays
    The city ’ s port closed due to ice . | ice | The city’s port closed
    The strike, however, led to shortages. | The strike | shortages
""")
def test_sides_are_trimmed_to_the_clause_or_phrase(pairs, text, pair):
    assert pairs(text) == [pair]


def test_a_chain_gives_each_link_once(pairs):
    assert pairs("Rain caused a flood, which led to an outage.") == [("Rain", "a flood"), ("a flood", "an outage")]
    assert pairs("Rain caused a flood and led to an outage.") == [("Rain", "a flood"), ("Rain", "an outage")]
    assert pairs("Rain caused a flood. This led to an outage.") == [("Rain", "a flood"), ("a flood", "an outage")]


@rows("""
    The match was cancelled because the bus did not arrive. | the bus did not arrive | The match was cancelled
    The bus didn't arrive because of the snow. | the snow | The bus didn't arrive
    No trains ran because of the strike. | the strike | No trains ran
    She had no key, so she could not get in. | She had no key | she could not get in
    He did not believe her, so she left. | He did not believe her | she left
    Not sleeping causes headaches. | Not sleeping | headaches
""")
def test_a_negated_event_keeps_its_negation(pairs, text, pair):
    assert pairs(text) == [pair]


@texts("""
    The rain did not cause the flood.
    The rain didn’t cause the flood.
    Vaccines cannot cause the illness.
    The tax never led to protests.
    The drug no longer causes nausea.
    The fire was not caused by a candle.
    The fire wasn't directly caused by a candle.
    The delay was not due to fog.
    The delay is not thought to be due to fog.
    The quake caused no damage.
    The speech failed to spark a debate.
    The change is unlikely to cause delays.
    Neither wind nor rain caused the damage.
    No single fault caused the crash.
    None of the faults led to a crash.
    She left not because she was bored.
    She did not leave because she was bored, but because she was ill.
    There is no evidence that coffee causes cancer.
    There is no evidence coffee causes cancer.
    It is not true that the shop closed because rents rose.
    The firm denied that the leak caused the illness.
    The firm denied the leak caused the illness.
    Doctors do not think the drug caused the rash.
    Nothing suggests that dust caused the fire.
    Experts dispute the claim that dust caused the fire.
    Investigators ruled out that the storm caused the outage.
    The storm was not the cause of the outage.
    It is a myth that sugar causes hyperactivity.
    It is unclear whether the leak caused the illness.
    Just because prices rose, it does not mean that demand grew.
    The pump failed. This did not cause a flood.
    The roof fell, injuring nobody.
    The drug worked without causing nausea.
""")
def test_a_negated_statement_gives_no_pair(pairs, text):
    assert pairs(text) == []


@texts("""
    Did the rain cause the flood?
    The rain caused the flood?
    "Was the road closed because the river rose?" she asked.
    Does smoking cause cancer
    Did the pump fail? This caused a flood.
""")
def test_a_question_gives_no_pair(pairs, text):
    assert pairs(text) == []


@texts("""
    The mill has been shut since 1990.
    She has lived here since she was a child.
    Since the war ended, prices have doubled.
    It is ten years since the mill closed.
    He has not worked since the factory closed.
    Ever since he moved, he calls daily.
    Since Monday, the road was closed twice.
    As the sun set, we walked home.
    The phone rang as she was leaving.
    As we were eating, the lights went out.
    He works as a nurse.
    She left as soon as the shop was shut.
    The bell rang and the children left.
    The guests ate, then they danced.
""")
def test_time_and_mere_order_give_no_pair(pairs, text):
    assert pairs(text) == []


@texts("""
    They gave money to a good cause.
    The police found probable cause yesterday.
    Natural causes killed the tree.
    The cause of the fire is unknown.
    The cause of the crash is under investigation.
    The test results in March were late.
    She published the results in a journal.
    He pulled the trigger twice.
    The police force patrols the town.
    Fossil fuels power the town.
    Rising fuel prices hurt drivers.
    The house is so big.
    The so-called expert left.
    So far, the plan works.
    The train is due to arrive at noon.
    The trial is due to start on Monday.
    She gave thanks to the crew.
    The path leads to the beach.
    The baker made a cake.
    The storm made landfall west of the city.
    The mob took to looting, killing and arson.
    The band made the final cut.
    The workers were forced to leave.
    They set off for the coast.
    The team set off early.
""")
def test_a_cue_word_in_another_sense_gives_no_pair(pairs, text):
    assert pairs(text) == []


@texts("""
    It caused a flood.
    This led to protests.
    The storm caused it.
    It happened because the rope broke.
    They left because of him.
    That was because of something.
    The valve stuck. It caused a leak.
""")
def test_a_side_that_is_only_a_pronoun_gives_no_pair(pairs, text):
    assert pairs(text) == []
