# Runs from a pipeline schedule, or by hand.
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
    - if: $CI_PIPELINE_SOURCE == "web"

variables:
  # GitLab caches only what is under the project's folder.
  ISECHECK_TOOLS: $CI_PROJECT_DIR/.tools_cache

.tools: &tools
  key:
    files: [tools/isecheck/runtime/toolchain/catalogue.py]
  paths: [.tools_cache]
  when: always

default:
  # Sail and Bitwuzla are unpacked from Debian's packages.
  image: python:3.12-bookworm
  before_script:
    - apt-get update

checks:
  timeout: 3h
  resource_group: nightly
  cache:
    - *tools
    - key: history-$CI_COMMIT_REF_SLUG
      paths: [history]
      when: always
  script:
    - ./run doctor --install
    - if [ -f history/results.json ]; then set -- --baseline history/results.json; else set --; fi
    - ./run nightly --budget 9000 --corpus history/corpus "$@"
  after_script:
    - cat out/summary.md
    - cp out/results.json history/
  artifacts:
    when: always
    paths: [out, history/corpus]
    reports:
      junit: out/junit.xml

slow-tests:
  timeout: 3h
  cache:
    - *tools
  script:
    - ./run test -m nightly --junitxml tests.xml
  artifacts:
    when: always
    reports:
      junit: tests.xml
