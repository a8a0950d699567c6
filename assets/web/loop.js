// Gives Python a turn when something happens or is due, and at no other time.

const FRAME_SECONDS = 1 / 60;

export class Loop {
  #python;
  #page;
  #fail;
  #cancel = () => {};
  #stopped = false;

  constructor(python, page, fail) {
    [this.#python, this.#page, this.#fail] = [python, page, fail];
    addEventListener("blur", () => this.turn("look_away"));
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.turn("look_away");
      else this.turn();
    });
    addEventListener("pagehide", () => {
      this.tell("close");
      this.#stopped = true;
    });
    // A page that the browser kept for its Back button has been closed, and missed others' news.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }

  /** Calls a method of the Python page, if one is named, and shows the outcome at once. */
  turn(method, ...values) {
    this.ask("catch_up", Date.now() / 1000);
    const answer = method && this.ask(method, ...values);
    this.#wakeAfter(document.hidden ? Infinity : this.ask("present"));
    return answer;
  }

  /** Calls a method, and leaves the outcome for the next frame. For what comes in floods. */
  tell(method, ...values) {
    const answer = this.ask(method, ...values);
    this.#wakeAfter(0);
    return answer;
  }

  /** Calls a method, and shows nothing. */
  ask(method, ...values) {
    if (this.#stopped) return undefined;
    const given = values.map((value) => this.#python.toPy(value));
    try {
      return method.split(".").reduce((part, name) => part[name], this.#page)(...given);
    } catch (error) {
      this.#stopped = true;
      this.#fail(error);
      return undefined;
    } finally {
      for (const value of given) value?.destroy?.();
    }
  }

  #wakeAfter(seconds) {
    this.#cancel();
    if (this.#stopped || document.hidden) return;
    if (seconds <= FRAME_SECONDS) {
      const frame = requestAnimationFrame(() => this.turn());
      this.#cancel = () => cancelAnimationFrame(frame);
    } else {
      const timer = setTimeout(() => this.turn(), seconds * 1000);
      this.#cancel = () => clearTimeout(timer);
    }
  }
}
