@echo off
rem What "make run" does, for Windows. Set PYTHON or VENV first to choose them.
setlocal
cd /d "%~dp0"
if not defined VENV set "VENV=.venv"
if exist "%VENV%\Scripts\pip.exe" goto install

set "LAUNCHER=python"
where py >nul 2>nul && set "LAUNCHER=py -3"
if defined PYTHON set LAUNCHER="%PYTHON%"
%LAUNCHER% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if not "%errorlevel%"=="0" (
    echo Guts Dealer needs Python 3.11 or newer. Get it from https://www.python.org/downloads/ and try again.
    goto failed
)
%LAUNCHER% -m venv "%VENV%" || goto failed

:install
copy /b /y pyproject.toml+requirements.txt+requirements-dev.txt "%VENV%\wanted.txt" >nul
fc /b "%VENV%\wanted.txt" "%VENV%\installed.txt" >nul 2>nul && goto run
echo Installing Guts Dealer in %VENV%. The first time takes a minute.
"%VENV%\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check -r requirements.txt -c requirements-dev.txt -e ".[demo]" || goto failed
copy /b /y "%VENV%\wanted.txt" "%VENV%\installed.txt" >nul

:run
"%VENV%\Scripts\python.exe" -m bot.cli.launch || goto failed
exit /b 0

:failed
rem A double-clicked window would close before the message could be read.
set "STATUS=%errorlevel%"
pause
exit /b %STATUS%
