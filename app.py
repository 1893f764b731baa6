"""Starts Lookahead's page. See `python app.py --help`."""

if __name__ == "__main__":
    # The background process imports this file again, and has no use for Gradio.
    from assistant.ui.server import main

    main()
