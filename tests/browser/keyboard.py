"""Playing by keyboard alone. Wherever the focus stops on the way, it must be in sight."""

from playwright.sync_api import expect

from tests.browser.keeping import wait_until_done

_NEXT_KEY = """async (target) => {
  const hidden = () => {
    const focused = document.activeElement;
    const { x, y, width, height } = focused.getBoundingClientRect();
    const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
    return focused.matches("a, button, input, select") && !focused.contains(onTop);
  };
  for (let frames = 0; hidden(); frames++) {
    if (frames > 60) throw new Error(`The focus is hidden: ${document.activeElement.outerHTML}`);
    await new Promise(requestAnimationFrame);
  }
  const focused = document.activeElement;
  if (focused === target) return null;
  const before = focused.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING;
  return before ? "Shift+Tab" : "Tab";
}"""


def tab_to(target):
    wait_until_done(target.page)  # A late answer may move the target, or a bar over the focus.
    expect(target).to_be_visible()
    element = target.element_handle()
    for _ in range(150):
        key = element.evaluate(_NEXT_KEY)
        if key is None:
            return
        target.page.keyboard.press(key)
    raise AssertionError(f"The Tab key never reaches {target}")


def press(target, key="Enter"):
    tab_to(target)
    target.page.keyboard.press(key)


def type_into(field, text):
    press(field, "ControlOrMeta+a")
    field.page.keyboard.type(text)
