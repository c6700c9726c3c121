"""The charts."""

from xml.etree import ElementTree

from forecast.scenes import set_up

from hordekeeper.forecast import charts, forecast, size_up

MARKUP = "<script>x</script>&"


def named(markup):
    return set_up(f'add 30 "{markup}" hp 9 ac 12 attack +4 1d6', f'pc "{markup}2" level 5')


def test_charts_are_plain_labelled_svg_in_which_names_stay_text():
    fight = named(MARKUP)
    sizing = charts.sizing_chart(size_up(fight, fights=50, seed=1))
    for chart, lines in ((charts.rounds_chart(forecast(fight, fights=50, seed=1)), 4), (sizing, 2)):
        svg = ElementTree.fromstring(chart)
        tags = [element.tag.partition("}")[2] for element in svg.iter()]
        assert (svg.get("role"), tags[1], tags.count("polyline")) == ("img", "title", lines)
        assert set(tags) == {"svg", "title", "g", "path", "polyline", "text"}
        assert "style" not in chart
    assert MARKUP in "".join(ElementTree.fromstring(sizing).itertext())
