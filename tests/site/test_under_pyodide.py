"""The engine's and the forecast's own tests, on the Python that the site ships."""


def test_the_engine_and_the_forecast_pass_their_tests_under_pyodide(pyodide_tests):
    process, report = pyodide_tests
    assert process.wait(timeout=1800) == 0, report.read_text("utf-8")
