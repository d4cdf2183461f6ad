# For a shell runner on the daemon's machine, whose user is in the daemon's group.
msim:
  tags: [msim]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  interruptible: true
  variables:
    GIT_DEPTH: "0"
    GIT_SUBMODULE_STRATEGY: recursive
  script:
    - git fetch origin "+$CI_MERGE_REQUEST_TARGET_BRANCH_NAME:refs/remotes/origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME"
    - msimctl gate --target "origin/$CI_MERGE_REQUEST_TARGET_BRANCH_NAME" --junit msim.xml --summary msim.md --out msim-reports
  artifacts:
    when: always
    paths: [msim.md, msim-reports]
    reports:
      junit: msim.xml
