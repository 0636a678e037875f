# Has the host build the site each day, so that a lesson comes out on its date.
# It does nothing until the secret BUILD_HOOK holds the address of the host's hook.
name: Daily build

on:
  schedule:
    - cron: "17 5 * * *" # UTC
  workflow_dispatch:

permissions: {}

jobs:
  hook:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    env:
      BUILD_HOOK: ${{ secrets.BUILD_HOOK }}
    steps:
      - if: env.BUILD_HOOK != ''
        run: curl --fail --silent --show-error --data '{}' "$BUILD_HOOK"
