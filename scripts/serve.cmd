@echo off
rem Double-click to install what Tavolata needs, serve the local network and open the browser.
setlocal
set "ROOT=%~dp0.."
set "NEW_ENOUGH=import sys; sys.exit(sys.version_info < (3, 11))"
set "PYTHON=py -3"
%PYTHON% -c "%NEW_ENOUGH%" >nul 2>nul || set "PYTHON=python"
%PYTHON% -c "%NEW_ENOUGH%" >nul 2>nul || goto no_python
%PYTHON% "%ROOT%\scripts\lib\install.py" || goto failed
if not defined TAVOLATA_HOST set "TAVOLATA_HOST=0.0.0.0"
"%ROOT%\.venv\Scripts\python.exe" -m app serve --open %* || goto failed
exit /b 0

:no_python
echo Tavolata needs Python 3.11 or later: see https://www.python.org/downloads/
:failed
pause
exit /b 1
