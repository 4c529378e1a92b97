from tests.cast import text_of


def test_the_reference_is_public_and_says_whose_word_each_rule_is(client):
    page = text_of(client.get("/rules/sra/"))
    assert "From the source At rating 0 only 1s hit." in page
    assert "Our reading The first 1 is thrown away." in page
    assert "Our default You have 650 karma" in page
    assert "Archaos" in page
    assert client.get("/rules/gurps/").status_code == 404
