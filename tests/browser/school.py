"""A teacher and pupils, in their own browsers."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.visitor import PHONE


def teacher_of(server, visit, *device):
    """Says yes to whatever is asked, or types the last of `page.typed`."""
    teacher = visit(*device)
    teacher.until(lambda: "teacher?key" in server.log.read_text())
    page = teacher.page
    page.asked, page.typed = [], []

    def answer(dialog):
        page.asked.append(dialog.message)
        dialog.accept(page.typed.pop() if dialog.type == "prompt" else None)

    page.on("dialog", answer)
    page.goto(re.search(r"http\S+teacher\S+", server.log.read_text())[0])
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def scan(teacher, phone):
    phone.goto("http://" + teacher.locator("#address").text_content())
    expect(phone.get_by_text("Your teacher will see")).to_be_visible()
    return phone


def give_name(phone, name):
    phone.locator("input[name=name]").fill(name)
    phone.locator("input[name=name]").press("Enter")
    return phone


def is_now(phone, name):
    expect(phone.locator("#carrom-who")).to_have_text(f"You are {name}")
    return phone


def join(teacher, visit, name):
    return is_now(give_name(scan(teacher, visit(PHONE).page), name), name)


def submit(page, kind, text, number=0):
    field = page.locator(f".carrom-{kind} input").nth(number)
    field.fill(text)
    field.press("Enter")
    return page.locator(f".carrom-{kind}").nth(number)


def gradebook(teacher, link="Download the gradebook", number=0):
    url = teacher.get_by_role("link", name=link).nth(number).evaluate("it => it.href")
    text = teacher.request.get(url).body().decode("utf-8-sig")
    return {row["student"]: row for row in csv.DictReader(text.splitlines())}
