"""Alembic runs this with the connection that `app.store.database.migrations` hands it."""

from alembic import context

from app.store.database.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()
