name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  windows:
    name: MSVC on Windows (${{ matrix.arch }})
    strategy:
      fail-fast: false
      matrix:
        include:
          - { arch: x64, runner: windows-2025 }
          - { arch: arm64, runner: windows-11-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: cmd
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22

      # Each step has a fresh shell, so each goes through this script. Visual Studio's own vcpkg needs a baseline.
      - name: Find Visual Studio
        shell: pwsh
        run: |
          $studio = & "${env:ProgramFiles(x86)}\Microsoft Visual Studio\Installer\vswhere.exe" -latest -property installationPath
          Set-Content "$env:RUNNER_TEMP\make.cmd" @(
            "@call `"$studio\VC\Auxiliary\Build\vcvarsall.bat`" ${{ matrix.arch }} || exit /b 1"
            "@set VCPKG_ROOT=$env:VCPKG_INSTALLATION_ROOT"
            "nmake /nologo /f Makefile.msvc VCPKG=$env:VCPKG_INSTALLATION_ROOT\vcpkg.exe %*"
          )

      - name: Build
        id: build
        run: call "%RUNNER_TEMP%\make.cmd" all
      - name: Doctor
        run: build\winapp-ui.exe doctor && build\winapp-ui.exe broker stop
      - name: Unit tests
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: call "%RUNNER_TEMP%\make.cmd" test-unit
      - name: End-to-end tests
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: call "%RUNNER_TEMP%\make.cmd" test-e2e
      - name: Real WPF and Windows Forms, under both PowerShells
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: call "%RUNNER_TEMP%\make.cmd" test-apps
      - name: Comparison with winapp ui
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: call "%RUNNER_TEMP%\make.cmd" compat

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        with:
          name: msvc-${{ matrix.arch }}
          path: |
            build/*.exe
            build/*.pdb

  linux:
    name: mingw-w64 and Wine
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Allow the user namespaces that the toolchain's root needs
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - run: make installer
      - uses: actions/upload-artifact@v4
        with:
          name: installers
          path: |
            build/*.msi
            build/*.zip
