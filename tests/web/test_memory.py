import gc

from websockets.server import ServerProtocol

from app.rules.engine import Card
from app.tables.live.table import Table
from tests.support.server import serving, wait_until


def test_a_finished_table_its_cards_and_its_socket_are_freed_without_the_collector(tmp_path):
    def alive():
        return sum(type(each) in (Card, ServerProtocol, Table) for each in gc.get_objects())

    with serving(tmp_path) as server:
        ada, bob = server.guest(), server.guest("Bob")
        code = ada.open_table("leader", bob)
        gc.collect()
        gc.disable()
        try:
            before, match = alive(), ada.start(code)
            client = ada.connect(code)
            assert alive() == before + 48 + 1
            client.send(type="resign", match=match)
            client.until(lambda view: view["result"])
            client.close()
            wait_until(lambda: alive() == before - 1, "the table and all to be freed")
        finally:
            gc.enable()
