"""Steps that the browser tests share."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def visit(context, server):
    page = context.new_page()
    page.goto(server.url)
    expect(page.locator("#editor")).to_be_enabled()
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()
