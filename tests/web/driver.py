"""Uses the page as a person would, and reads back what it shows."""

PHONE = {"width": 390, "height": 844, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**PHONE, "width": 844, "height": 390}
OPEN = "S......\n.......\n.......\n.......\n......E"

FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Player:
    def __init__(self, page, module):
        self.page, self.module = page, module
        self._attach()

    def _attach(self):
        self.page.evaluate(
            "async (name) => { Object.assign(window, await import(name)) }", self.module
        )
        self.settle()

    def reload(self):
        self.wait_until_kept()
        self.page.reload()
        self._attach()

    def wait_until_kept(self):
        self.settle()
        self.page.wait_for_function("() => work.isKept")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def marked(self, layer="walls"):
        """The cells of the maze being edited whose value in a layer is not that of plain floor."""
        values, cols = self.page.evaluate(
            "(layer) => [[...(work.history.maze[layer] ?? [])], work.history.maze.cols]", layer
        )
        plain = {"walls": 0, "costs": 1, "exits": 15}[layer]
        return {divmod(cell, cols) for cell, value in enumerate(values) if value != plain}

    def box(self, selector, index=0):
        self.settle()
        return self.page.locator(selector).nth(index).bounding_box()

    def settle(self):
        """Wait until the latest search has come back and been drawn."""
        self.page.wait_for_selector("#lanes:not([aria-busy=true]) .lane")
        self.page.evaluate(FRAMES)

    def texts(self, selector):
        self.settle()
        return self.page.locator(selector).all_text_contents()

    def text(self, selector):
        (only,) = self.texts(selector)
        return only

    @property
    def step(self):
        self.settle()
        return int(self.page.input_value("#scrubber"))

    def seek(self, step):
        self.page.fill("#scrubber", str(step))

    def route(self, lane=0):
        self.settle()
        search = "player.lanes[lane].search"
        path, cols = self.page.evaluate(
            f"(lane) => [{search}.route.path, {search}.maze.cols]", lane
        )
        return [divmod(cell, cols) for cell in path]

    def point(self, cell, lane=0):
        """Where a cell is in the window. Fractions move off its centre."""
        return self.page.evaluate(
            """([row, col, index]) => {
              const lane = player.lanes[index], view = lane.view();
              const [r, c] = [Math.round(row), Math.round(col)];
              const [x, y] = view.centreOf(r * view.maze.cols + c);
              const { left, top } = lane.canvas.getBoundingClientRect();
              return [left + (x + (col - c) * view.scale) / view.ratio,
                      top + (y + (row - r) * view.scale) / view.ratio];
            }""",
            [*cell, lane],
        )

    def color(self, cell):
        """The colour on the canvas, at a spot in the cell that no mark or line covers."""
        self.settle()
        pixel = self.page.evaluate(
            """([x, y]) => {
              const { canvas } = player.lanes[0], { left, top } = canvas.getBoundingClientRect();
              return [...canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data];
            }""",
            self.point(cell if isinstance(cell[0], float) else (cell[0] + 0.25, cell[1] + 0.25)),
        )
        return "#" + bytes(pixel[:3]).hex()

    def written(self, action):
        """The texts that are written on the maps in the frames after an action."""
        self.settle()
        self.page.evaluate(
            """() => {
              window.texts = [];
              for (const { canvas } of player.lanes)
                canvas.getContext("2d").fillText = (text) => texts.push(String(text));
            }"""
        )
        action()
        self.settle()
        return self.page.evaluate("texts")

    def hover(self, cell):
        self.settle()  # A search that comes back later would put the tip away.
        self.page.mouse.move(*self.point(cell))
        return self.texts("#tip div")

    def drag(self, first, *rest, tool=None, release=True, lane=0):
        if tool:
            self.page.click(f"[data-tool={tool}]")
        self.settle()
        self.page.mouse.move(*self.point(first, lane))
        self.page.mouse.down()
        for cell in rest:
            self.page.mouse.move(*self.point(cell, lane))
        if release:
            self.page.mouse.up()

    def touch(self, *moments):
        """Each moment is the window points of the fingers that are down."""
        session = self.page.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*moments, []], strict=True):
            points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(fingers)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.settle()

    def set(self, **fields):
        """Fill in the fields with these names that are on show; of several, the last."""
        for name, value in fields.items():
            field = self.page.locator(f"[name={name}]:visible").last
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("(field) => field.tagName") == "SELECT":
                field.select_option(str(value))
            else:  # With real keys, since in Firefox `fill` sends no change event.
                field.focus()
                self.press("Control+a", "Delete")
                self.page.keyboard.type(str(value))
                field.blur()

    def open(self, name, data):
        self.page.evaluate("document.getElementById('notice').hidden = true")
        self.page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})
        self.page.wait_for_selector("#notice")

    def download(self, button, path):
        """Click a button, and move the file that it gives to `path`. Returns the file's name."""
        browser = self.page.context.browser
        if browser.browser_type.name == "firefox":  # Playwright is not told of its downloads.
            self.page.click(button)
            for _ in range(200):
                files = list(browser.downloads.iterdir())
                if len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size:
                    files[0].rename(path)
                    return files[0].name
                self.page.wait_for_timeout(100)
            raise TimeoutError("nothing was downloaded")
        with self.page.expect_download() as download:
            self.page.click(button)
        download.value.save_as(path)
        return download.value.suggested_filename
