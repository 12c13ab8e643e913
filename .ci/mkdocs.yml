site_name: graphsearch
docs_dir: ../docs
site_dir: ../site
use_directory_urls: false
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
validation:
  anchors: warn
  omitted_files: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [..]
          options:
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_bases: false
            separate_signature: true
            merge_init_into_class: true
            members_order: source
            filters: ["!^_"]
nav:
  - Tutorial: index.md
  - Which search?: choosing.md
  - Examples: [examples/orders.md, examples/maze.md, examples/princess.md, examples/romania.md]
  - Playground: playground.md
  - How to:
      - howto/game.md
      - howto/robot.md
      - howto/rasters.md
      - howto/puzzles.md
      - howto/streets.md
      - howto/costs.md
      - howto/classroom.md
      - howto/build-order.md
      - howto/database.md
      - howto/many-queries.md
      - howto/watching.md
      - howto/own-search.md
      - howto/adapters.md
  - Look up:
      - reference.md
      - formats.md
      - command-line.md
      - backend.md
      - moving.md
      - limits.md
      - performance.md
      - architecture.md
